-- One row for each trained model and what it was trained on. is_current is false once that input has been replaced
-- or removed, and NULL for a file. The model itself stays as it was trained.
create view model_inputs as
with present as (
    select 'corpus:' || name as input, content_hash from base_corpora
    union all select 'model:' || name, content_hash from base_models
    union all select 'taxonomy:' || name, graph_hash from base_taxonomies
)
select inputs.model as model, inputs.input as input, inputs.content_hash as content_hash,
    case when inputs.input not like 'file:%' then inputs.content_hash is not distinct from present.content_hash end
        as is_current
from base_recipe_inputs inputs
join base_models models on models.name = inputs.model and models.content_hash = inputs.model_hash
left join present on present.input = inputs.input;
