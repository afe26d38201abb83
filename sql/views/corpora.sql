-- One row for each corpus. words counts the distinct ones, after stemming if there is a stemmer.
create view corpora as
select name as corpus, documents, sentences, tokens, words, stemmer, source, content_hash, corpus_id from base_corpora;
