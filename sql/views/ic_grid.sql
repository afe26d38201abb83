-- One row for each suite, measure and IC model, for the measures that are ranked there with several IC models and
-- otherwise equal settings. The best cell is chosen on the data that it is measured on, and so flatters itself.
create view ic_grid as
with cells as (
    select suite, rtrim(regexp_replace(method, '([:,])ic=[^,]*,?', '\1'), ':,') as measure,
        regexp_extract(settings, '"ic": *"([^"]*)"', 1) as ic, method, rank, mean_spearman, coverage
    from rankings join methods using (method) where kind = 'measure' and rank is not null
)
select suite, measure, ic, method, mean_spearman, coverage, rank = min(rank) over (partition by suite) as is_best
from (select * from cells where ic <> '' qualify count(*) over (partition by suite, measure) > 1);
