-- Data.Map's insertWith leaves the sums unevaluated, and nothing ever reads them.
-- Cause: THUNK|sat_
import Data.List (foldl')
import qualified Data.Map as Map
import Work

main :: IO ()
main = print (Map.size (foldl' add Map.empty [1 .. 400000]))
  where
    add table i = let n = work 12 i in n `seq` Map.insertWith (+) (hash i `mod` 100) n table
