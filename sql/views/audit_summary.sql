-- One row for each dataset and kind of finding in dataset_audit, in a sentence. Overlaps under 10% are left out;
-- is_largest marks a dataset's largest.
create view audit_summary as
select dataset, finding, finding = 'off the scale' as is_serious,
    format('{} {} ({}{})', count(*),
        case finding when 'off the scale' then 'rating' when 'identical words' then 'identical-word pair' else finding end
            || repeat('s', (count(*) > 1)::integer) || repeat(' off the scale', (finding = 'off the scale')::integer),
        repeat('first: ', (count(*) > 1)::integer),
        arg_min(format('row {}, {}/{}, {}', pair_no, word1, word2, detail), pair_no)) as summary, true as is_largest
from dataset_audit where other is null
group by dataset, finding
union all
select dataset, finding, false, finding || ': ' || detail, shared = max(shared) over (partition by dataset)
from dataset_audit join dataset_overlaps using (dataset, other) where share >= 0.1;
