-- One row for each method that has been run, imported or defined. fill is what the survey's tools give an
-- unknown pair.
create view methods as
select name as method, kind, method_class, is_symmetric, fill, settings, description,
    coalesce(base_methods.citation, trained_models.citation) as citation
from base_methods left join trained_models on trained_models.model = name;
