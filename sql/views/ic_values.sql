-- One row for each noun or verb synset and IC model: the survey's models, and any that a method has used.
create view ic_values as
select taxonomy, synset, id, ic_model, ic from base_ic join synsets using (taxonomy_id, concept_no);
