-- One row for each pair of synonyms or antonyms that a model, or one that it was made from, was trained on.
create view model_constraints as
select model, relation, word1, word2
from base_constraints join base_models on name = model and content_hash = model_hash;
