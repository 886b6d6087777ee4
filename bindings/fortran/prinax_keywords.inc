! The keywords that every way of fitting takes, for new_options.
        integer, intent(in), optional :: components, ddof, threads, route, rule, seed, &
            eigensolver
        real(c_double), intent(in), optional :: fraction, center_vector(..), scale_vector(..), &
            column_weights(..)
        logical, intent(in), optional :: center, scale, whiten
        character(*), intent(in), optional :: column_names(:)
        procedure(prinax_progress), optional :: progress
