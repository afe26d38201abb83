-- One row for each embedding model. An encoder's words are those encoded so far; cut_by is the option that left
-- words of the file out.
create view embedding_models as
select name, words, dimensions, method_class, source, content_hash, format, cut_by, revision, pooling from base_models;
