-- One row for each suite and two classes of method: the best of one against the best of the other, the better first.
-- The correction runs over the pairs of classes; it does not allow for each best having been chosen here.
{% from "steps/adjust.sql" import adjusted %}
{% from "steps/suite_test.sql" import suite_test %}
{% set sides = "suite, a.method_class as class_a, a.method as method_a, a.mean_spearman as spearman_a,
    b.method_class as class_b, b.method as method_b, b.mean_spearman as spearman_b" %}
create view class_comparisons as
with best as materialized (
    select * from suite_means join methods using (method) where datasets_correlated > 0
    qualify row_number() over (partition by suite, method_class order by round(mean_spearman, 12) desc, method) = 1
), tests as (
    {{ suite_test(sides, "best a join best b using (suite)
        where (a.mean_spearman, b.method) > (b.mean_spearman, a.method)") }}
)
{{ adjusted("tests", "suite", {"p_value": "p"}) }};
