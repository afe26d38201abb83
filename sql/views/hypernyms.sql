-- One row for each edge from a synset to its hypernym.
create view hypernyms as
select taxonomy, synset, target as hypernym, relation = 'instance hypernym' as is_instance
from pointers where relation in ('hypernym', 'instance hypernym');
