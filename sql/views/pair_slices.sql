-- One row for each rated pair and attribute: its part of speech, or a further column of its file. A column with more
-- than eight distinct numbers is cut at its quartiles, equal numbers staying together. Otherwise a slice is one of the
-- 20 commonest values, with four pairs or more, and the rest are '(other)'. slice_no orders an attribute's slices.
create view pair_slices as
with given as (
    select dataset, pair_no, attribute, nullif(value, '') as value
    from pair_attributes join dataset_pairs using (dataset, pair_no) where gold is not null
    union all
    select dataset, pair_no, 'part of speech',
        case when pos1 is distinct from pos2 then 'mixed'
             when pos1 = 'n' then 'noun' when pos1 = 'v' then 'verb' when pos1 = 'a' then 'adjective'
             when pos1 = 'r' then 'adverb' else pos1 end
    from dataset_pairs where gold is not null
    qualify count(coalesce(pos1, pos2)) over (partition by dataset) > 0
), numbered as (
    select *, case when isfinite(try_cast(value as double)) then try_cast(value as double) end as number from given
), by_value as (
    select dataset, attribute, value, number, count(*) as pairs from numbered group by dataset, attribute, value, number
), cut as (
    select *,
        case when number is not null and count(distinct number) over whole > 8 then
            4 * (sum(pairs) over (whole order by number nulls last) - sum(pairs) over (partition by dataset, attribute, number))
            // sum(pairs) filter (number is not null) over whole end as quartile,
        pairs >= 4 and row_number() over (whole order by pairs desc, value) <= 20 as is_common
    from by_value window whole as (partition by dataset, attribute)
), named as (
    select dataset, attribute, value,
        case when quartile is not null then min(number) over quarter when is_common then number end as lowest,
        case when quartile is not null then max(number) over quarter end as highest,
        case when lowest < highest then format('{:g} to {:g}', lowest, highest)
             when quartile is not null then format('{:g}', lowest)
             when is_common then coalesce(value, '(none)') else '(other)' end as slice
    from cut window quarter as (partition by dataset, attribute, quartile)
), ordered as (
    select *, dense_rank() over (
        partition by dataset, attribute order by lowest nulls last, slice in ('(none)', '(other)'), slice) as slice_no
    from named
)
select given.dataset as dataset, pair_no, given.attribute as attribute, slice, slice_no
from given join ordered
    on given.dataset = ordered.dataset and given.attribute = ordered.attribute and given.value is not distinct from ordered.value;
