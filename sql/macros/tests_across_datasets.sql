-- One row for each suite, metric and ordered pair of methods that have a value on all its datasets: the survey's
-- paired t-test, whose observations are datasets. p_greater is one-sided, as in the survey. With by_family, each
-- family's mean is one observation. The policy is 'fill', 'median' or 'common', so that rows are the same.
{% from "steps/adjust.sql" import adjusted %}
create macro tests_across_datasets(policy, by_family := false, methods := null) as table
with units as materialized (
    select suite, metric, method, list(value order by unit) as unit_values
    from suite_values(policy, by_family := by_family, methods := methods) group by suite, metric, method
), differences as (
    select suite, metric, a.method as method_a, b.method as method_b, len(a.unit_values) as n,
        list_avg(a.unit_values) as mean_a, list_avg(b.unit_values) as mean_b, mean_a - mean_b as difference,
        list_transform(range(1, n + 1), lambda unit: a.unit_values[unit] - b.unit_values[unit]) as by_unit,
        case when n > 1 then standardised(difference, list_stddev_samp(by_unit) / sqrt(n)) end as t
    from units a join units b using (suite, metric) where a.method <> b.method
), tests as (
    select * exclude (by_unit), t_tail(t, n - 1) as p_greater, t_p_value(t, n - 1) as p_value,
        case when n = 1 then 'a test across datasets needs at least two' end as reason
    from differences
)
-- Each half holds every unordered pair once.
{{ adjusted("tests", "suite, metric, method_a < method_b", {"p_value": "p"}) }};
