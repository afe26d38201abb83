-- One row for each dataset with a column for each rater: the mean Spearman of one rater with another, and of one rater
-- with the mean of the rest, which is the figure to set beside a method's. As the pairs of raters grow with the square
-- of their number, between_raters takes the first 30 columns.
{% from "steps/correlate.sql" import centred_rank, spearman %}
create view human_ceilings as
with given as materialized (
    select * from (
        select dataset, pair_no, generate_subscripts(ratings, 1) as rater, unnest(ratings) as rating,
            list_sum(ratings) as total, list_count(ratings) as raters
        from dataset_pairs where ratings is not null)
    where rating is not null and raters > 1
), sides as (
    -- Rival 0 is the mean of the rest. Rounding keeps equal means tied.
    select dataset, rater, 0 as rival, round((total - rating) / (raters - 1), 9) as gold, rating as score from given
    union all
    select dataset, own.rater, other.rater, other.rating, own.rating
    from given own join given other using (dataset, pair_no) where own.rater < other.rater and other.rater <= 30
), ranked as (
    select *, {{ centred_rank("dataset, rater, rival", "gold") }} as u, {{ centred_rank("dataset, rater, rival", "score") }} as v
    from sides
), agreements as (
    select dataset, rater, rival, {{ spearman("u", "v") }} as spearman from ranked group by dataset, rater, rival
)
select dataset, count(*) filter (rival = 0) as raters,
    avg(spearman order by rater, rival) filter (rival > 0) as between_raters,
    avg(spearman order by rater) filter (rival = 0) as rater_with_rest
from agreements group by dataset;
