-- One row for each row of a dataset and taxonomy measure that scored it, with the two senses that gave the score.
create view pair_senses as
select dataset, pair_no, word1, word2, method, score,
    first.name as sense1, second.name as sense2, first.gloss as gloss1, second.gloss as gloss2
from stored_scores scores
join base_pairs using (dataset_id, pair_no)
join base_run_inputs using (run_id)
join base_taxonomies taxonomies on input = 'taxonomy:' || taxonomies.name
join base_synsets first on first.taxonomy_id = taxonomies.taxonomy_id and first.concept_no = concept1_no
join base_synsets second on second.taxonomy_id = taxonomies.taxonomy_id and second.concept_no = concept2_no;
