-- One row for each word of a corpus, with its number of tokens and the forms that count as it, commonest first.
create view corpus_words as
select name as corpus, word, sum(count)::bigint as count, list(form order by count desc, form) as forms
from base_corpus_forms join base_corpora using (corpus_id)
group by name, word;
