// RUN: --composite-fixed-point-pass='pipeline=symbol-dce,symbol-privatize max-iterations=2'
func.func @needs_a_third_round_to_see_no_change() { return }
