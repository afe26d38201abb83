-- One row for each method and rated dataset, over the pairs that the method scored. n counts the rated pairs.
-- A correlation that does not exist is NULL, with a reason.
create view correlations as select * from correlations_under('scored');
