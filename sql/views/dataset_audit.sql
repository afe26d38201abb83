-- One row for each finding on a rated dataset: a rating off the scale, a repeated, reversed or identical-word
-- pair, or an overlap with another dataset. The data is only flagged, never changed.
create view dataset_audit as
with rated as (
    select *,
        min(pair_no) over (partition by dataset, lower(word1), lower(word2)) as first_alike,
        min(pair_no) over (partition by dataset, pair_key(word1, word2)) as first_in_any_order,
        row_number() over (partition by dataset order by gold) as place, count(*) over (partition by dataset) as n
    from dataset_pairs where gold is not null
), usual as (
    -- The range that is left without the lowest and highest 2% of the ratings, and at least one of each.
    select dataset, min(gold) as low, max(gold) as high
    from rated where least(place - 1, n - place) > n // 50 and n >= 8 group by dataset
)
select dataset, 'off the scale' as finding, pair_no, word1, word2, null::varchar as other,
    format('rated {:g}, where ratings run from {:g} to {:g}', gold, coalesce(scale_low, low), coalesce(scale_high, high))
        as detail
from rated join base_datasets on name = dataset left join usual using (dataset)
where coalesce(gold not between scale_low and scale_high, high > low and gold not between 3 * low - 2 * high and 3 * high - 2 * low)
union all
select dataset, 'repeated pair', pair_no, word1, word2, null, 'repeats row ' || first_alike
from rated where pair_no > first_alike
union all
select dataset, 'reversed pair', pair_no, word1, word2, null, 'reverses row ' || first_in_any_order
from rated where pair_no = first_alike and pair_no > first_in_any_order
union all
select dataset, 'identical words', pair_no, word1, word2, null, 'a word with itself'
from rated where lower(word1) = lower(word2)
union all
select dataset, case when shared = pairs then 'subset' else 'overlap' end, null, null, null, other,
    format('{} of its {} pairs are in {}, {} with the same rating', shared, pairs, other, same_rating)
from dataset_overlaps;
