-- A strict map of records whose fields are lazy. The report forces them.
-- Cause: THUNK|LazyFields.hs:1[01]
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import Work

data Stats = Stats {count :: Int, total :: Int}

bump :: Int -> Stats -> Stats
bump n stats = Stats (count stats + 1)
                     (total stats + n)

main :: IO ()
main = print (sum [total s `div` count s | s <- Map.elems (foldl' add Map.empty [1 .. 400000])])
  where
    add table i = let n = work 10 i in
      n `seq` Map.alter (Just . maybe (Stats 1 n) (bump n)) (hash i `mod` 500) table
