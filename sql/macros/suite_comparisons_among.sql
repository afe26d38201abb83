-- One row for each suite and ordered pair of the listed methods (all, for NULL): the difference in mean Spearman,
-- tested over word pairs, and corrected over the unordered pairs within the suite.
{% from "steps/adjust.sql" import adjusted %}
{% from "steps/suite_test.sql" import suite_test %}
create macro suite_comparisons_among(methods) as table
with means as materialized (
    select * from suite_means where methods is null or list_contains(methods::varchar[], method)
), tests as (
    {{ suite_test("suite, a.method as method_a, b.method as method_b", "means a join means b using (suite) where a.method < b.method") }}
), corrected as materialized (
    {{ adjusted("tests", "suite", {"p_value": "p"}) }}
)
select * from corrected
union all
select * replace (
    method_b as method_a, method_a as method_b,
    -difference as difference, -difference_high as difference_low, -difference_low as difference_high)
from corrected;
