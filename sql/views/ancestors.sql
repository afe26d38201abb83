-- One row for each noun or verb synset and ancestor, with the fewest edges up to it. A synset is its own
-- ancestor, at distance 0.
create view ancestors as
select own.taxonomy as taxonomy, own.synset as synset, above.synset as ancestor, distance
from base_ancestors closure
join synsets own using (taxonomy_id, concept_no)
join synsets above on above.taxonomy_id = closure.taxonomy_id and above.concept_no = ancestor_no;
