-- One row for each dataset, method and reason why the method left pairs of it unscored.
create view unscored_reasons as
select dataset, method, reason, count(*) as pairs from stored_scores where score is null group by dataset, method, reason;
