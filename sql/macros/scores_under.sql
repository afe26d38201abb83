-- One row for each rated pair and method, with the score that a policy for unscored pairs gives it: 'scored'
-- leaves it NULL, 'fill' takes the method's fill value, 'median' the method's median on the dataset, and
-- 'common' keeps only the pairs that all methods scored. methods, a list, narrows that to those methods.
create macro scores_under(policy, methods := null) as table
{% set values = {
    "scored": "score",
    "fill": "filled",
    "median": "coalesce(score, median(score) over (partition by dataset, method))",
    "common": "case when bool_and(score is not null) over (partition by dataset, pair_no) then score end",
} %}
{% for name, value in values.items() %}
select dataset, method, pair_no, word1, word2, gold, score is not null as is_scored, {{ value }} as score
from rated_scores
where policy = '{{ name }}' and (methods is null or list_contains(methods::varchar[], method))
union all
{% endfor %}
select error('The policy must be ''scored'', ''fill'', ''median'' or ''common''.'), null, null, null, null, 0, true, 0
where coalesce(policy, '') not in ('{{ values | join("', '") }}');
