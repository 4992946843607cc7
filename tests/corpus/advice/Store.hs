-- A large table whose entries are replaced all the time.
import Data.List (foldl')
import qualified Data.IntMap.Strict as IntMap
import Work

main :: IO ()
main = print (IntMap.size (foldl' put IntMap.empty [1 .. 6000000]))
  where
    put table i = IntMap.insert (i `mod` 1000000) (hash i) table
