-- One row for each run and input, with the hash of the content that the run used.
create view run_inputs as
select method, dataset, input, content_hash from runs join base_run_inputs using (run_id);
