-- One row for each model that wsdb trained, with its recipe. options is JSON, and includes the defaults.
create view trained_models as
select recipes.model as model, algorithm, seed, options, inputs, inputs_are_current, stemmer, citation
from base_recipes recipes
join base_models models on models.name = recipes.model and models.content_hash = recipes.model_hash
join (
    select model, string_agg(input, ', ' order by input) as inputs,
        bool_and(coalesce(is_current, true)) as inputs_are_current
    from model_inputs group by model) used on used.model = recipes.model;
