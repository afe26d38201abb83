-- A difference in standard errors. Two methods that agree to rounding noise get 0, and so a p-value of 1.
create macro standardised(difference, standard_error) as
case when abs(difference) < 1e-12 then 0::double
     when standard_error >= 0 then difference / greatest(standard_error, 1e-100) end;
