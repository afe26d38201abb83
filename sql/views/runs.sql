-- One row for each method and dataset that it was run on. Only complete runs show in the other views;
-- `wsdb score` finishes those that are running (interrupted) or stale (an input was replaced).
create view runs as
select method, name as dataset, status, pairs, rows_scored as scored, result_key, wsdb_version, started_at,
    run_id, dataset_id
from base_runs join base_datasets using (dataset_id);
