-- One row for each suite and class of method: the best method of that class.
create view class_leaders as
select suite, method_class, method, rank, mean_spearman, spearman_low, spearman_high, coverage,
    count(*) over (partition by suite, method_class) as methods
from rankings where rank is not null and reason is null
qualify row_number() over (partition by suite, method_class order by rank, method) = 1;
