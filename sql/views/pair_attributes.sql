-- One row for each row of a dataset and further column of its file.
create view pair_attributes as
select name as dataset, pair_no, attribute, value
from base_attributes join base_datasets using (dataset_id);
