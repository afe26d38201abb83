-- P(Z > z) for a standard normal Z.
create macro normal_tail(z) as (z < 0)::integer + (0.5::double - (z < 0)::integer) * normal_p_value(z);
