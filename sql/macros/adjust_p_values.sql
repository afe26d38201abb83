-- One row for each p-value of a list, with Holm's and Benjamini and Hochberg's corrections.
{% from "steps/adjust.sql" import adjusted %}
create macro adjust_p_values(p_values) as table
with given as (select unnest(p_values)::double as p, generate_subscripts(p_values, 1) as place, 1 as one_family)
select place, p, p_holm, p_bh from ({{ adjusted("given", "one_family", {"p": "p"}) }}) order by place;
