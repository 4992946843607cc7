-- A compiler's passes: each builds its result from the one before, and drops that.
import Control.Exception (evaluate)
import Work

data Tokens = End | Token !Int !Tokens
data Syntax = Leaf | Node !Int !Int !Syntax
data Core = Unit | Let !Int !Int !Int !Core
data Code = Halt | Op !Int !Code

scan :: Int -> Tokens -> Tokens
scan 0 done = done
scan n done = scan (n - 1) $! Token (work 4 n) done

parse :: Tokens -> Syntax -> Syntax
parse End done = done
parse (Token t rest) done = parse rest $! Node t (work 5 t) done

check :: Syntax -> Core -> Core
check Leaf done = done
check (Node a b rest) done = check rest $! Let a b (work 7 b) done

emit :: Core -> Code -> Code
emit Unit done = done
emit (Let a b c rest) done = emit rest $! Op (work 4 (a + b + c)) done

main :: IO ()
main = do
  code <- evaluate (emit (check (parse (scan 300000 End) Leaf) Unit) Halt)
  print (case code of Halt -> 0; Op n _ -> n)
