-- One row for each question set, section, model and rule. accuracy is over the answered questions, and coverage is
-- their share of all. first_question_no puts the sections in file order.
create view analogy_accuracy as
select question_set, section, model, rule, count(*) as questions, count(answer) as answered,
    count(*) filter (where is_correct) as correct, avg(is_correct::integer) as accuracy,
    count(answer) / count(*) as coverage, min(question_no) as first_question_no
from analogy_answers group by question_set, section, model, rule;
