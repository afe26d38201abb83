-- The half-width of a 95% normal interval, in standard errors.
create macro z_95() as 1.959963984540054::double;
