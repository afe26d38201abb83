{# Steps over rows with the columns pair_no, gold and score, in groups named by `group`. #}

{# Twice a value's mean rank, less n + 1. Tied values share it, it is centred on 0, and as an integer it sums
   to the same number on any number of threads. #}
{% macro centred_rank(group, value) -%}
(rank() over (partition by {{ group }} order by {{ value }}) + count(*) over (partition by {{ group }} order by {{ value }})
    - count(*) over (partition by {{ group }}) - 1)
{%- endmacro %}

{# Aggregates. Without an order, corr() differs in its last bits from run to run. #}
{% macro pearson() -%}
case when count(score) > 3 and if_moderate(max(greatest(abs(gold), abs(score)))) is not null then
    as_correlation(corr(if_moderate(gold), if_moderate(score) order by pair_no)) end
{%- endmacro %}

{% macro spearman(u, v) -%}
case when count(score) > 3 then
    as_correlation(sum({{ u }} * {{ v }})::double / sqrt(sum({{ u }} * {{ u }})::double * sum({{ v }} * {{ v }})::double)) end
{%- endmacro %}

{% macro reason() -%}
case when count(score) < 4 then 'fewer than four pairs'
     when min(gold) = max(gold) then 'the ratings are constant'
     when min(score) = max(score) then 'the scores are constant'
     when if_moderate(max(greatest(abs(gold), abs(score)))) is null then 'values too large for Pearson' end
{%- endmacro %}

{# Twice the sum of `value` over the rows that come later in `window`, ties counting half. The value sums to 0,
   so that follows from the rows up to this one. It is a whole number, which a double adds exactly and fastest. #}
{% macro sum_above(value, window) -%}
(sum({{ value }}::double) over ({{ window }} range between current row and current row) - 2 * sum({{ value }}::double) over {{ window }})
{%- endmacro %}

{# `source`, which has no NULL, with each row's influence on its group's Spearman: how far the row pulls it,
   times n. That is the delta method, with the formula in docs/statistics.md. Influences sum to 0, and
   the standard error of any weighted sum of Spearmans is that of the same sum of influences.
   u and v are the centred ranks of the rating and the score. #}
{% macro with_influence(source, group) %}
with by_rating as (
    select *, count(*) over (partition by {{ group }}) as n, rank() over w - 1 as gold_below, count(*) over w as gold_up_to,
        gold_below + gold_up_to - n as u
    from {{ source }} window w as (partition by {{ group }} order by gold)
), by_score as (
    select *, rank() over w - 1 as score_below, count(*) over w as score_up_to, score_below + score_up_to - n as v,
        {{ sum_above("u", "w") }} as u_above
    from by_rating window w as (partition by {{ group }} order by score)
), summed as (
    select *, {{ sum_above("v", "w") }} as v_above,
        sum(u * u) over whole::double as uu, sum(v * v) over whole::double as vv, sum(u * v) over whole::double as uv
    from by_score window whole as (partition by {{ group }}), w as (partition by {{ group }} order by u)
)
select * exclude (gold_below, gold_up_to, score_below, score_up_to, uu, vv, uv, u_above, v_above),
    case when uu * vv > 0 then n / sqrt(uu * vv) * (
        u * v + u_above + v_above
        - uv / (2 * uu) * (u * u + 2 * (gold_below * (n - gold_below) + gold_up_to * (n - gold_up_to)))
        - uv / (2 * vv) * (v * v + 2 * (score_below * (n - score_below) + score_up_to * (n - score_up_to)))
    ) end as influence
from summed
{% endmacro %}
