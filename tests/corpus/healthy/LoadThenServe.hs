-- An index is built, and then only read.
import Data.List (foldl')
import qualified Data.IntMap.Strict as IntMap
import Work

main :: IO ()
main = do
  let index = IntMap.fromList [(i, work 10 i) | i <- [0 .. 199999]]
  print (IntMap.size index)
  print (foldl' (\n i -> n + work 20 i + index IntMap.! (hash i `mod` 200000)) 0 [1 .. 150000])
