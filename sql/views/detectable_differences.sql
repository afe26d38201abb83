-- One row for each rated dataset: the least gain over a correlation of 0.7 that it detects with 80% power at the
-- 5% level, between methods that correlate 0.8 with each other.
create view detectable_differences as
select dataset, rated as n, detectable_difference(rated) as detectable_difference,
    case when rated < 4 then 'fewer than four pairs' end as reason
from datasets where rated > 0;
