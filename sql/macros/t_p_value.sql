-- The two-sided p-value of Student's t.
create macro t_p_value(t, df) as
case when isnan(t::double) or not df > 0 then null
     -- A small p-value is never taken as one minus a large one, which would lose its digits.
     when t::double * t > 3 * df / (df + 2) then incomplete_beta(df / (df + t::double * t), df / 2, 0.5::double)
     else 1 - incomplete_beta(t::double * t / (df + t::double * t), 0.5::double, df / 2) end;
