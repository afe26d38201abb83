-- One row for each lemma of each synset. sense_no 1 is the lemma's commonest sense.
create view senses as
select taxonomy, lemma, pos, sense_no, synset, id, tag_count, word_no
from base_senses join synsets using (taxonomy_id, concept_no);
