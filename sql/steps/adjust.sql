{# `source` with Holm's and Benjamini and Hochberg's corrections within each `family` of tests.
   `columns` maps each column of p-values to the stem of its new columns' names. A NULL is no test. #}
{% macro adjusted(source, family, columns) %}
select * exclude ({% for p in columns %}{{ p }}_times_holm, {{ p }}_times_bh{{ ", " if not loop.last }}{% endfor %})
    {% for p, stem in columns.items() %},
    case when {{ p }} is not null then
        least(1, max({{ p }}_times_holm) over (partition by {{ family }} order by {{ p }})) end as {{ stem }}_holm,
    case when {{ p }} is not null then
        least(1, min({{ p }}_times_bh) over (partition by {{ family }} order by {{ p }} desc)) end as {{ stem }}_bh
    {% endfor %}
from (
    select *
        {% for p in columns %},
        {{ p }} * (count({{ p }}) over family + 1 - rank() over (family order by {{ p }})) as {{ p }}_times_holm,
        {{ p }} * count({{ p }}) over family / count(*) over (family order by {{ p }}) as {{ p }}_times_bh
        {% endfor %}
    from {{ source }}
    window family as (partition by {{ family }}))
{% endmacro %}
