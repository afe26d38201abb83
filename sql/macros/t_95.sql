-- The half-width of a 95% t interval, in standard errors, for df of 3 or more.
-- The series of Abramowitz and Stegun 26.7.5, then one step of Newton's method.
{% set guess = "(z_95() + (2.372271230298562 + (2.822498615739611 + (2.555849679507722 + 1.589534053393821 / df) / df) / df) / df)" %}
create macro t_95(df) as
case when df >= 3 then
    {{ guess }} + (t_p_value({{ guess }}, df) - 0.05) / 2
        / (exp(lgamma((df + 1) / 2) - lgamma(df / 2)) / sqrt(df * pi()) * (1 + {{ guess }} ^ 2 / df) ^ (-(df + 1) / 2))
end;
