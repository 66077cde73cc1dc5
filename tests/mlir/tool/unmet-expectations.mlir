// RUN: --verify-diagnostics -p 'builtin.module(func.func(symbol-dce))'
// expected-warning @below {{symbol table}}
func.func private @wrong_kind()
func.func private @met() // expected-error-re {{under {{[A-Za-z]+}}, but}}
func.func private @unexpected()
// expected-remark @above {{never}}
