-- One row for each ordered pair of rated datasets that share word pairs, whatever their order and case.
-- share is the part of the first one's pairs that the other holds.
create view dataset_overlaps as
with distinct_pairs as (
    select *, count(*) over (partition by dataset) as pairs
    from (
        select dataset, pair_key(word1, word2) as pair, min(gold) as gold
        from dataset_pairs where gold is not null group by dataset, pair)
)
select own.dataset as dataset, other.dataset as other, count(*) as shared, count(*) / own.pairs as share,
    count(*) filter (own.gold = other.gold) as same_rating, own.pairs as pairs, other.pairs as other_pairs
from distinct_pairs own join distinct_pairs other on own.pair = other.pair and own.dataset <> other.dataset
group by own.dataset, other.dataset, own.pairs, other.pairs;
