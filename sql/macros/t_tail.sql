-- P(T > t) for Student's t with df degrees of freedom.
create macro t_tail(t, df) as (t < 0)::integer + (0.5::double - (t < 0)::integer) * t_p_value(t, df);
