-- The view comparisons for the listed methods only (all, for NULL), with the corrections over their pairs alone.
{% from "steps/adjust.sql" import adjusted %}
{% from "steps/correlate.sql" import with_influence, pearson, spearman, reason %}
create macro comparisons_among(methods) as table
with scores as materialized (
    select dataset, method, dataset_id, run_id, pair_no, gold, score from rated_scores
    where methods is null or list_contains(methods::varchar[], method)
), gaps as materialized (
    select dataset_id, run_id, any_value(dataset) as dataset, any_value(method) as method,
        coalesce(list(pair_no) filter (score is null), []) as gaps
    from scores group by dataset_id, run_id
), duels as materialized (
    -- Two methods meet on the pairs that both scored. Many duels have the same such sample, and so a method's
    -- ranks and influences are worked out once for each sample, not once for each rival.
    select *, dense_rank() over (order by dataset_id, gaps) as sample_no
    from (
        select dataset_id, a.run_id as run_a, b.run_id as run_b, list_sort(list_distinct(a.gaps || b.gaps)) as gaps
        from gaps a join gaps b using (dataset_id) where a.run_id < b.run_id)
), sides as materialized (
    select *, row_number() over (order by sample_no, run_id) as side_no
    from (select sample_no, run_a as run_id from duels union select sample_no, run_b from duels)
), sampled as (
    select side_no, pair_no, gold, score
    from sides join scores using (run_id)
    anti join (select sample_no, unnest(gaps) as pair_no from (select distinct sample_no, gaps from duels))
        using (sample_no, pair_no)
), by_side as materialized (
    select sample_no, run_id, n, pearson, spearman, reason,
        case when pearson is not null then list_transform(scores, lambda score: score - mean_score) end as deviations,
        case when spearman is not null then influences end as influences
    from sides join (
        select side_no, count(*) as n, {{ pearson() }} as pearson, {{ spearman("u", "v") }} as spearman,
            {{ reason() }} as reason, list({'score': score, 'influence': influence} order by pair_no) as in_order,
            list_transform(in_order, lambda pair: pair.score) as scores, list_avg(scores) as mean_score,
            list_transform(in_order, lambda pair: pair.influence) as influences
        from ({{ with_influence("sampled", "side_no") }}) group by side_no) using (side_no)
), differences as (
    select dataset_id, run_a, run_b, coalesce(a.n, 0) as n,
        a.pearson as pearson_a, b.pearson as pearson_b, a.spearman as spearman_a, b.spearman as spearman_b,
        as_correlation(list_cosine_similarity(a.deviations, b.deviations)) as pearson_ab,
        list_distance(a.influences, b.influences) / sqrt(a.n * (a.n - 1)) as spearman_se,
        case when a.n is null then 'no common pairs' else coalesce(a.reason, b.reason) end as reason
    from duels
    left join by_side a on a.sample_no = duels.sample_no and a.run_id = run_a
    left join by_side b on b.sample_no = duels.sample_no and b.run_id = run_b
), statistics as materialized (
    select *, williams_se(pearson_a, pearson_b, pearson_ab, n) as pearson_se,
        standardised(pearson_a - pearson_b, pearson_se) as williams_t,
        steiger_z(pearson_a, pearson_b, pearson_ab, n) as steiger_z,
        standardised(spearman_a - spearman_b, spearman_se) as influence_t
    from differences
), quantiles as materialized (
    select df, t_95(df) as t from (select distinct unnest([n - 1, n - 3]) as df from statistics)
), tests as (
    select statistics.*, pearson_se * for_pearson.t as pearson_margin, spearman_se * for_spearman.t as spearman_margin,
        t_p_value(williams_t, n - 3) as p_pearson, t_p_value(influence_t, n - 1) as p_spearman,
        normal_p_value(steiger_z) as p_steiger
    from statistics join quantiles for_pearson on for_pearson.df = n - 3 join quantiles for_spearman on for_spearman.df = n - 1
), corrected as materialized (
    select *, count(p_spearman) over (partition by dataset_id) as tests
    from ({{ adjusted("tests", "dataset_id", {"p_pearson": "p_pearson", "p_spearman": "p_spearman"}) }})
)
{% for a, b, sign in [("a", "b", 1), ("b", "a", -1)] %}
select first.dataset as dataset, first.method as method_a, second.method as method_b, n,
    pearson_{{ a }} as pearson_a, pearson_{{ b }} as pearson_b, spearman_{{ a }} as spearman_a, spearman_{{ b }} as spearman_b,
    p_pearson, p_spearman, p_pearson_holm, p_spearman_holm, p_pearson_bh, p_spearman_bh, tests,
    {% for metric in ["pearson", "spearman"] %}
    corrected.{{ metric }}_{{ a }} - corrected.{{ metric }}_{{ b }} as {{ metric }}_difference,
    {{ metric }}_difference - {{ metric }}_margin as {{ metric }}_low, {{ metric }}_difference + {{ metric }}_margin as {{ metric }}_high,
    {% endfor %}
    spearman_se, pearson_ab, {{ sign }} * williams_t as williams_t, {{ sign }} * steiger_z as steiger_z, p_steiger,
    coalesce(reason, case when p_pearson is null then 'each method mirrors the other' end) as reason
from corrected join gaps first on first.run_id = run_{{ a }} join gaps second on second.run_id = run_{{ b }}
{{ "union all" if not loop.last else ";" }}
{% endfor %}
