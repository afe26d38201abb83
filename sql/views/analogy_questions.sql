-- One row for each analogy: word1 is to word2 as word3 is to expected. question_no counts from 1, in file order.
create view analogy_questions as
select question_set, question_no, section, word1, word2, word3, expected from base_questions;
