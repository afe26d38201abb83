-- A word pair without its order and letter case.
create macro pair_key(word1, word2) as
least(lower(word1), lower(word2)) || chr(9) || greatest(lower(word1), lower(word2));
