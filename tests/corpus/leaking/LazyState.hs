-- The state of a State monad is updated without being forced.
-- Cause: THUNK|LazyState.hs
import Control.Monad
import Control.Monad.Trans.State.Strict
import Work

step :: Int -> State (Int, Int) ()
step i = let n = work 12 i in n `seq` modify (\(low, high) -> (min low n, max high n))

main :: IO ()
main = print (execState (forM_ [1 .. 400000] step) (maxBound, 0))
