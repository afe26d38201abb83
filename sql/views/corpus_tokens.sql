-- One row for each token of a corpus. Documents and sentences count from 1 through the corpus, token_no from 1 in
-- its sentence. word is the form's stem in a stemmed corpus.
create view corpus_tokens as
select name as corpus, document_no, sentence_no, token_no, word, form
from (
    select corpus_id, document_no, sentence_no, generate_subscripts(form_nos, 1) as token_no,
        unnest(form_nos) as form_no
    from base_sentences)
join base_corpus_forms using (corpus_id, form_no)
join base_corpora using (corpus_id);
