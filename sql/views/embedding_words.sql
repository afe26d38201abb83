-- One row for each model of dense vectors and word. word_no counts from 0 in file order; the vector is
-- little-endian float32.
create view embedding_words as
select name as model, word_no, word, vector from base_vectors join base_models using (model_id);
