-- One row for each analogy, model and rule (3CosAdd or 3CosMul). answer is NULL where one of the four words is not
-- among the candidates, which are the model's first words.
create view analogy_answers as
select question_set, question_no, section, word1, word2, word3, expected, model, rule, answer, score, is_correct,
    candidates
from base_answers
join base_questions using (question_set, question_no)
join base_models on name = model and content_hash = model_hash
where model in (select name from base_methods);
