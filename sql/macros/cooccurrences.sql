-- One row for each word that shares a sentence with the given word in that corpus, with the number of sentences and
-- of tokens that do. The given word's own row has all of its sentences.
create macro cooccurrences(corpus_name, given_word) as table
with forms as (
    select corpus_id, form_no, word from base_corpus_forms join base_corpora using (corpus_id)
    where name = corpus_name
), given as (
    select corpus_id, list(form_no) as own_nos from forms where word = given_word group by corpus_id
), met as (
    select sentence_no, unnest(form_nos) as form_no from base_sentences join given using (corpus_id)
    where list_has_any(form_nos, own_nos)
)
select word, count(distinct sentence_no) as sentences, count(*) as tokens
from met join forms using (form_no) group by word;
