cpdef parsed_record(text, game, order)
