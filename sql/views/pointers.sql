-- One row for each pointer. One between lemmas has their word_no in senses; one between synsets has 0.
create view pointers as
select source.taxonomy as taxonomy, source.synset as synset, relation, target.synset as target,
    source_word_no, target_word_no
from base_pointers pointers
join synsets source on source.taxonomy_id = pointers.taxonomy_id and source.concept_no = source_no
join synsets target on target.taxonomy_id = pointers.taxonomy_id and target.concept_no = target_no;
