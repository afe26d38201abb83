{# The influence test between two rows of suite_means, named `a` and `b`: `source` must have both, and the
   result has `columns` and the test. #}
{% macro suite_test(columns, source) %}
select *, difference - z_95() * standard_error as difference_low, difference + z_95() * standard_error as difference_high,
    normal_p_value(standardised(difference, standard_error)) as p_value
from (
    select {{ columns }}, a.mean_spearman - b.mean_spearman as difference,
        list_distance(a.influences, b.influences) as standard_error
    from {{ source }})
{% endmacro %}
