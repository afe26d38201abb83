-- One row for each embedding model.
create view embedding_models as
select name, words, dimensions, method_class, source, content_hash from base_models;
