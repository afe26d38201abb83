-- One row for each suite and combination: its gain in mean Spearman over its best member there, tested over word
-- pairs, and corrected over the suite's combinations.
{% from "steps/adjust.sql" import adjusted %}
{% from "steps/suite_test.sql" import suite_test %}
{% set sides = "a.suite as suite, combination, a.mean_spearman as spearman,
    b.method as best_member, b.mean_spearman as member_spearman" %}
create view combination_gains as
with means as materialized (
    select * from suite_means
), best_members as (
    select combination, means.* from combination_members join means on method = member
    qualify row_number() over (partition by suite, combination order by round(mean_spearman, 12) desc, method) = 1
), tests as (
    {{ suite_test(sides, "means a join best_members b on a.suite = b.suite and a.method = b.combination") }}
)
{{ adjusted("tests", "suite", {"p_value": "p"}) }};
