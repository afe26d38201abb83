-- One row for each synset. Depths count the edges on the shortest and the longest way up to the root, which
-- for verbs is a virtual one; adjectives and adverbs have none.
create view synsets as
select taxonomies.name as taxonomy, synsets.name as synset, id, pos, gloss, min_depth, max_depth,
    lexicographer_file, taxonomy_id, concept_no
from base_synsets synsets join base_taxonomies taxonomies using (taxonomy_id);
